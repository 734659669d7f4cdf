package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Printf("%600000d\n", 3)
	fmt.Fprintf(os.Stderr, "%600000d\n", 3)
}
