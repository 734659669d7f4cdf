// says: example.com/laps
package main

import "example.com/laps"

func main() {
	laps.Run()
}
