"""One folder of rule data for each game. docs/rule-packs.md describes the format."""
