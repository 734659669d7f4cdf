package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
)

var in = bufio.NewReader(os.Stdin)

// lapTime asks the judge. Printing to os.Stdout is unbuffered, so there is nothing to flush.
func lapTime(line []byte) (time float64) {
	fmt.Printf("%s\n", line)
	fmt.Fscan(in, &time)
	return time
}

func main() {
	var G, budget, seed int
	fmt.Fscan(in, &G, &budget, &seed)
	lapTime(bytes.Repeat([]byte{'k'}, G)) // Valid, but earns nothing. Your search goes here.
}
