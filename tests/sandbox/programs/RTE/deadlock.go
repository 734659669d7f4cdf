// says: deadlock
package main

func main() {
	<-make(chan int)
}
