// says: no output
package main

func main() {
	println(3)
}
