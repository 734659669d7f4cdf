package main

import "fmt"

func main() {
	for {
		fmt.Printf("%1000d\n", 3)
	}
}
