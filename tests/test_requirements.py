"""What pip may install must work without a compiler, and must be what the tests have run."""

from importlib.metadata import requires, version

import pytest
from packaging.requirements import Requirement

from holotable_saves.files.home import data_home


def allows(name, release, **system):
    required = [each for each in map(Requirement, requires("holotable")) if each.name == name]
    in_force = [each for each in required if not each.marker or each.marker.evaluate(system | {"extra": ""})]
    return all(release in each.specifier for each in in_force)


@pytest.mark.parametrize(("machine", "has_a_wheel"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel(machine, has_a_wheel):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    assert (allows("cryptography", "48.0.1", **mac), allows("cryptography", "49.0", **mac)) == (
        True,
        has_a_wheel,
    )


def test_only_the_tested_textual_is_allowed():
    assert [allows("textual", each) for each in ("8.2.0", version("textual"), "8.3.0")] == [
        False,
        True,
        False,
    ]


def test_a_relative_xdg_folder_is_never_obeyed(monkeypatch):
    monkeypatch.delenv("HOLOTABLE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", "here")
    assert (data_home().is_absolute(), allows("platformdirs", "4.11.0")) == (True, False)
