// Descent from the centre line: moves one gate by one letter while that makes the lap faster.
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
	line := bytes.Repeat([]byte{'k'}, G)
	time, used := lapTime(line), 1
	// It ends when all 2G moves in a row have failed.
	for move, failed := 0, 0; failed < 2*G && used < budget; move, failed = move+1, failed+1 {
		gate, side := move/2%G, move%2*2-1
		letter := int(line[gate]) + side
		if letter < 'a' || letter > 'u' {
			continue
		}
		trial := append([]byte(nil), line...)
		trial[gate] = byte(letter)
		used++
		if told := lapTime(trial); told < time {
			line, time, failed = trial, told, -1
		}
	}
}
