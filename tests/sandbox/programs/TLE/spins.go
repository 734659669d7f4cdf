// says: processor time
package main

func main() {
	for {
	}
}
