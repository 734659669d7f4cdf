"""Files that go into the sandbox, to be run or linked there. The host runs none of them."""
