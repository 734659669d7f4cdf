// answer: 1000
package main

import "fmt"

func main() {
	fmt.Println("+1E3")
}
