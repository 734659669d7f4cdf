package main

import "bytes"

var kept [][]byte

func main() {
	for i := 0; i < 20000; i++ {
		kept = append(kept, bytes.Repeat([]byte{1}, 50000))
	}
}
