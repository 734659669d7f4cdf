package main

import (
	"bufio"
	"fmt"
	"os"
)

type point struct{ x, y float64 }

// lapTime returns the seconds for one flying lap. The last point joins the first.
func lapTime(points []point, aLat, aAcc, aBrake, vMax float64) float64 {
	return 0 // Your solution goes here.
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	var aLat, aAcc, aBrake, vMax float64
	fmt.Fscan(in, &n, &aLat, &aAcc, &aBrake, &vMax)
	points := make([]point, n)
	for i := range points {
		fmt.Fscan(in, &points[i].x, &points[i].y)
	}
	fmt.Printf("%.9f\n", lapTime(points, aLat, aAcc, aBrake, vMax))
}
