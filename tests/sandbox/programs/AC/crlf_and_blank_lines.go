package main

import "fmt"

func main() {
	fmt.Print("\r\n  3 \r\n\r\n")
}
