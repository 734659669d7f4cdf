// says: unused_import.go:4
package main

import "fmt"

func main() {
	println(3)
}
