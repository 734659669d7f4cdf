// says: status 1
package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Println(3)
	os.Exit(1)
}
