package main

import "fmt"

func main() {
	low, high, reply := 1, 0, ""
	fmt.Scan(&high)
	for reply != "correct" {
		guess := (low + high) / 2
		fmt.Println(guess) // standard output has no buffer, so there is nothing to flush
		if _, err := fmt.Scan(&reply); err != nil {
			return
		}
		if reply == "higher" {
			low = guess + 1
		} else {
			high = guess - 1
		}
	}
}
