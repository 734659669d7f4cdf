// Cap the speed at every point, then let each point limit its neighbours.
//
// float64(a*b) rounds the product before it is added, as Python does. Without it Go may
// fuse the two operations, and the last digits would depend on the processor.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

var input = bufio.NewScanner(os.Stdin)

func number() float64 {
	input.Scan()
	value, _ := strconv.ParseFloat(input.Text(), 64)
	return value
}

func length(x, y float64) float64 {
	return math.Sqrt(float64(x*x) + float64(y*y))
}

func main() {
	input.Split(bufio.ScanWords)
	n := int(number())
	aLat, aAcc, aBrake, vMax := number(), number(), number(), number()
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], y[i] = number(), number()
	}

	// Segment i runs from point i to the next one.
	dx, dy, d := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range d {
		dx[i], dy[i] = x[(i+1)%n]-x[i], y[(i+1)%n]-y[i]
		d[i] = length(dx[i], dy[i])
	}

	// Every limit is linear in the square of the speed, so work with u = v².
	u := make([]float64, n)
	start := 0
	for i := range u {
		h := (i + n - 1) % n
		u[i] = vMax * vMax
		cross := math.Abs(float64(dx[h]*dy[i]) - float64(dy[h]*dx[i]))
		if cross > 0 {
			radius := d[h] * d[i] * length(dx[h]+dx[i], dy[h]+dy[i]) / (2 * cross)
			u[i] = math.Min(u[i], aLat*radius)
		}
		if u[i] < u[start] {
			start = i
		}
	}

	// Nothing can slow the slowest point further, so one lap each way from it is enough.
	for k := 0; k < n; k++ {
		i, j := (start+k)%n, (start+k+1)%n
		u[j] = math.Min(u[j], u[i]+float64(2*aAcc*d[i]))
	}
	for k := n - 1; k >= 0; k-- {
		i, j := (start+k)%n, (start+k+1)%n
		u[i] = math.Min(u[i], u[j]+float64(2*aBrake*d[i]))
	}

	time := 0.0
	for i := range d {
		time += 2 * d[i] / (math.Sqrt(u[i]) + math.Sqrt(u[(i+1)%n]))
	}
	fmt.Printf("%.9f\n", time)
}
