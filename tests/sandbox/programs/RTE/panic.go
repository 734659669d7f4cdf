// says: panic.go:6
package main

func main() {
	var empty []int
	println(empty[3])
}
