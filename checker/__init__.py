"""The judge: packages, verdicts, reports, and the commands and server over them."""
