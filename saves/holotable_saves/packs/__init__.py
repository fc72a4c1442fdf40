"""People's own cards and boards, from TOML files, spreadsheets and lists."""
