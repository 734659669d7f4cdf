// says: expected 3, got 4
package main

import "fmt"

func main() {
	fmt.Println(4)
}
