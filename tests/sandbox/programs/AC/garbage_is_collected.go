package main

import "fmt"

var kept []byte

func main() {
	for i := 0; i < 200; i++ {
		kept = make([]byte, 1<<20)
		kept[i] = 1
	}
	fmt.Println(3)
}
