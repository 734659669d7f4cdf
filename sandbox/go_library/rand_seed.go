package rand

import _ "unsafe" // for go:linkname

//go:linkname seededRand runtime.seededRand
func seededRand() uint64
