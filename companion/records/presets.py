"""The rules that a command is asked for by name."""

from pathlib import Path

from companion.euchre.rules import PRESETS, Rules


def chosen_rules(name: str, data_dir: Path) -> Rules:
    """A built-in preset, which needs no data folder, or one that the table saved in its settings."""
    if rules := PRESETS.get(name.strip().lower()):
        return rules
    from companion.records.settings import Settings  # slow to import

    return Settings.load(data_dir).rules_called(name)
