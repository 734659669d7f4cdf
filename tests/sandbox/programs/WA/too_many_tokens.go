// says: too much
package main

import "fmt"

func main() {
	fmt.Println(3, 3)
}
