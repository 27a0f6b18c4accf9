"""The numbered SQL files that define the tables, and the steps that bring any release's database up to them."""
