"""The screens of an evening."""
