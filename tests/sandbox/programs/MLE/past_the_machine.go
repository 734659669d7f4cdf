package main

import "fmt"

func main() {
	size := 1 << 42
	fmt.Println(len(make([]byte, size)))
}
