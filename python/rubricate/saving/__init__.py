"""Where saved copies go: their names, the ledger of who has which, and the writing."""
