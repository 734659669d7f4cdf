// Prints the best known word of a circuit: search SEED < input.
//
// Unlike a submission it sees the circuit, and it drives millions of laps. It anneals the whole
// line, then scrambles and anneals one stretch after another, and keeps each that comes out
// faster. Products are wrapped in float64, so Go cannot fuse them and every machine agrees.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"os"
	"strconv"
)

const (
	work                    = 700_000_000 // laps times points
	maxLapsPerGate          = 20_000
	stretch, lapsPerStretch = 12, 4000
	scrambled               = 3   // gates in the middle of a stretch
	hotShare                = 0.1 // the highest threshold, as a share of the time from one gate to the next
)

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

func (s *splitMix) random() float64 { return float64(s.next()>>11) / (1 << 53) }

type vector struct{ x, y float64 }

func (a vector) minus(b vector) vector { return vector{a.x - b.x, a.y - b.y} }

func (a vector) length() float64 { return math.Sqrt(float64(a.x*a.x) + float64(a.y*a.y)) }

func least(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

type circuit struct {
	aLat, aAcc, aBrake, vMax float64
	centre, normal, p        []vector
	d, v2                    []float64 // scratch, like p; v2 is the speed squared
}

func readCircuit() *circuit {
	in, c := bufio.NewReader(os.Stdin), &circuit{}
	var budget, seed, n int
	fmt.Fscan(in, &budget, &seed, &n, &c.aLat, &c.aAcc, &c.aBrake, &c.vMax)
	c.centre, c.normal, c.p = make([]vector, n), make([]vector, n), make([]vector, n)
	c.d, c.v2 = make([]float64, n), make([]float64, n)
	for i := range c.centre {
		fmt.Fscan(in, &c.centre[i].x, &c.centre[i].y)
	}
	for i := range c.centre {
		t := c.centre[(i+1)%n].minus(c.centre[(i+n-1)%n])
		c.normal[i] = vector{-t.y / t.length(), t.x / t.length()}
	}
	return c
}

func (c *circuit) lapTime(line []byte) (total float64) {
	p, d, v2, n := c.p, c.d, c.v2, len(c.p)
	for gate, letter := range line {
		next, span := line[0], n-3*gate
		if span > 3 {
			next, span = line[gate+1], 3
		}
		from, to := float64(int(letter)-'k')/2, float64(int(next)-'k')/2
		for step := 0; step < span; step++ {
			i, offset := 3*gate+step, from+(to-from)*float64(step)/float64(span)
			p[i].x = c.centre[i].x + float64(offset*c.normal[i].x)
			p[i].y = c.centre[i].y + float64(offset*c.normal[i].y)
		}
	}
	slowest, in := n-1, p[n-1].minus(p[n-2])
	for i, next, before := n-1, 0, in.length(); next < n; i, next = next, next+1 {
		out := p[next].minus(p[i])
		d[i] = out.length()
		sides := before * d[i] * vector{in.x + out.x, in.y + out.y}.length()
		radius := sides / (2 * math.Abs(float64(in.x*out.y)-float64(in.y*out.x)))
		if v2[i] = least(c.vMax*c.vMax, c.aLat*radius); v2[i] < v2[slowest] {
			slowest = i
		}
		in, before = out, d[i]
	}
	for k, i := 0, slowest; k < n; k++ {
		next := i + 1
		if next == n {
			next = 0
		}
		v2[next] = least(v2[next], v2[i]+float64(2*c.aAcc*d[i]))
		i = next
	}
	for k, next, ahead := 0, slowest, math.Sqrt(v2[slowest]); k < n; k++ {
		i := next - 1
		if i < 0 {
			i = n - 1
		}
		v2[i] = least(v2[i], v2[next]+float64(2*c.aBrake*d[i]))
		v := math.Sqrt(v2[i])
		total += 2 * d[i] / (v + ahead)
		next, ahead = i, v
	}
	return total
}

func onRoad(letter int) byte {
	if letter < 'a' {
		return 'a'
	} else if letter > 'u' {
		return 'u'
	}
	return byte(letter)
}

// bumped is the line with neighbouring gates moved to one side by 1, 2, …, 2, 1 letters.
func bumped(line []byte, first, width, side int) []byte {
	line = append([]byte(nil), line...)
	for k := 0; k < width; k++ {
		gate, height := (first+k)%len(line), k+1
		if width-k < height {
			height = width - k
		}
		line[gate] = onRoad(int(line[gate]) + side*height)
	}
	return line
}

// anneal gives the best line that it sees, by moves that begin within `gates` of gate `first`.
func (c *circuit) anneal(line []byte, first, gates, laps int, rng *splitMix) []byte {
	time := c.lapTime(line)
	best, record := line, time
	hot := hotShare * rng.random() * time / float64(len(line))
	for lap := 0; lap < laps; lap++ {
		at, width := first+rng.below(gates), 1+rng.below(5)
		trial := bumped(line, at, width, 2*rng.below(2)-1)
		switch rng.below(3) {
		case 0: // a second bump close by makes an S-bend
			trial = bumped(trial, at+rng.below(width+2), 1+rng.below(3), 2*rng.below(2)-1)
		case 1: // a whole straight moves sideways
			copy(trial, line)
			shift := (1 + rng.below(4)) * (2*rng.below(2) - 1)
			for k := rng.below(8); k >= 0; k-- {
				gate := (at + k) % len(line)
				trial[gate] = onRoad(int(trial[gate]) + shift)
			}
		}
		left := 1 - float64(lap)/float64(laps)
		if told := c.lapTime(trial); told-time <= hot*left*left*rng.random() {
			line, time = trial, told
		}
		if time < record {
			best, record = line, time
		}
	}
	return best
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		panic(err)
	}
	c, rng := readCircuit(), splitMix(seed)
	G := (len(c.p) + 2) / 3
	laps := work / len(c.p)
	if laps > maxLapsPerGate*G {
		laps = maxLapsPerGate * G
	}
	line := c.anneal(bytes.Repeat([]byte{'k'}, G), 0, G, laps/8, &rng)
	for used := laps / 8; used < laps; used += lapsPerStretch {
		// A hairpin can have good lines far apart, with only slow ones between.
		trial, first := append([]byte(nil), line...), rng.below(G)
		for k := 0; k < scrambled; k++ {
			trial[(first+stretch/2+k)%G] = 'a' + byte(rng.below(21))
		}
		trial = c.anneal(trial, first, stretch, lapsPerStretch, &rng)
		if c.lapTime(trial) < c.lapTime(line) {
			line = trial
		}
	}
	fmt.Printf("%s\n", line)
}
