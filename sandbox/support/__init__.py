"""Files that go into the sandbox, to be run or linked there. The host only reads them."""
