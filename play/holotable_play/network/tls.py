"""The host's certificate. No authority signs it: a guest knows it by the fingerprint in the invitation."""

import ssl
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from holotable_core.engine.events import StrictStruct


class Identity(StrictStruct, frozen=True):
    """Both in PEM."""

    certificate: str
    key: str

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(ssl.PEM_cert_to_DER_cert(self.certificate))


def fingerprint_of(certificate: bytes) -> str:
    return sha256(certificate).hexdigest()[:32]


def new_identity() -> Identity:
    # Slow to import, and only a new host needs it.
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Holotable")])
    always = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *always)
    return Identity(
        builder.sign(key, SHA256()).public_bytes(Encoding.PEM).decode(),
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
    )


def host_context(identity: Identity) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    with TemporaryDirectory() as folder:  # `ssl` reads keys only from files. Only we can open this folder.
        (path := Path(folder, "identity.pem")).write_text(identity.certificate + identity.key)
        context.load_cert_chain(path)
    return context


def guest_context() -> ssl.SSLContext:
    """It accepts any certificate, so its user must compare the fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
