// Prints the best known word of a circuit: search SEED < input.
//
// Unlike a submission it sees the circuit, so after a move it drives only the part of the lap that
// has changed, and can try millions of lines. It anneals the whole line, then scrambles and anneals
// one stretch after another, and keeps each that comes out faster. Products are wrapped in float64,
// so Go cannot fuse them and every machine agrees.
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
	maxMoves, movesPerGate   = 5_000_000, 50_000
	stretch, movesPerStretch = 12, 4000
	scrambled                = 3   // gates in the middle of a stretch
	hotShare                 = 0.1 // the highest threshold, as a share of the time from one gate to the next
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

// A point of the line. Its speeds are squared: the most that the bend allows, the most that the
// engine can have reached, and the most from which the brakes can make the bends ahead.
type point struct {
	at                   vector
	grip, engine, brakes float64
	d, time              float64 // d and time are to the next point
}

// A lap is a line and its time. A move changes `points`; `kept` is as they were before it.
type lap struct {
	aLat, aAcc, aBrake, vMax float64
	centre, normal           []vector
	points, kept             []point
	line                     []byte
	time                     float64
}

func readLap() *lap {
	in, l := bufio.NewReader(os.Stdin), &lap{}
	in.ReadString('\n') // the terms of the game do not matter here
	var n int
	fmt.Fscan(in, &n, &l.aLat, &l.aAcc, &l.aBrake, &l.vMax)
	l.centre, l.normal = make([]vector, n), make([]vector, n)
	l.points, l.kept = make([]point, n), make([]point, n)
	for i := range l.centre {
		fmt.Fscan(in, &l.centre[i].x, &l.centre[i].y)
	}
	for i := range l.centre {
		t := l.centre[(i+1)%n].minus(l.centre[(i+n-1)%n])
		l.normal[i] = vector{-t.y / t.length(), t.x / t.length()}
	}
	return l
}

// wrap is the number of the point that lies i points after the first.
func (l *lap) wrap(i int) int {
	for i < 0 {
		i += len(l.points)
	}
	for i >= len(l.points) {
		i -= len(l.points)
	}
	return i
}

func (l *lap) point(i int) *point { return &l.points[l.wrap(i)] }

// lay places the points from the gate before `first` to the gate after `count` gates. It gives the
// first of them and their number.
func (l *lap) lay(line []byte, first, count int) (start, laid int) {
	G := len(line)
	for k := 0; k <= count && k < G; k++ {
		gate := (first + G - 1 + k) % G
		next, span := line[0], len(l.points)-3*gate
		if span > 3 {
			next, span = line[gate+1], 3
		}
		from, to := float64(int(line[gate])-'k')/2, float64(int(next)-'k')/2
		for step := 0; step < span; step++ {
			i, offset := 3*gate+step, from+(to-from)*float64(step)/float64(span)
			l.points[i].at.x = l.centre[i].x + float64(offset*l.normal[i].x)
			l.points[i].at.y = l.centre[i].y + float64(offset*l.normal[i].y)
		}
		laid += span
	}
	return 3 * ((first + G - 1) % G), laid
}

// drive follows a change of `count` gates from `first` on. It gives the change of the lap's time,
// and the first and last point that changed.
func (l *lap) drive(line []byte, first, count int) (delta float64, low, high int) {
	start, laid := l.lay(line, first, count)
	end := start + laid
	in := l.point(start).at.minus(l.point(start - 1).at)
	for i, before := start, in.length(); i <= end; i++ {
		p := l.point(i)
		out := l.point(i + 1).at.minus(p.at)
		p.d = out.length()
		sides := before * p.d * vector{in.x + out.x, in.y + out.y}.length()
		radius := sides / (2 * math.Abs(float64(in.x*out.y)-float64(in.y*out.x)))
		p.grip, in, before = least(l.vMax*l.vMax, l.aLat*radius), out, p.d
	}
	// Past the moved points, a pass ends as soon as it meets the speed that was there before.
	for high = start; ; high++ {
		p, behind := l.point(high), l.point(high-1)
		v2 := least(p.grip, behind.engine+float64(2*l.aAcc*behind.d))
		if high > end && v2 == p.engine {
			break
		}
		p.engine = v2
	}
	for low = end; ; low-- {
		p := l.point(low)
		v2 := least(p.grip, l.point(low+1).brakes+float64(2*l.aBrake*p.d))
		if low < start && v2 == p.brakes {
			break
		}
		p.brakes = v2
	}
	if high-low >= len(l.points) {
		high = low + len(l.points) - 1
	}
	ahead := math.Sqrt(least(l.point(high+1).engine, l.point(high+1).brakes))
	for i := high; i >= low; i-- {
		p := l.point(i)
		v := math.Sqrt(least(p.engine, p.brakes))
		time := 2 * p.d / (v + ahead)
		delta, p.time, ahead = delta+time-p.time, time, v
	}
	return delta, low, high
}

// try takes the trial line unless it loses more than `threshold` seconds.
func (l *lap) try(trial []byte, first, count int, threshold float64) {
	delta, low, high := l.drive(trial, first, count)
	to, from := l.points, l.kept
	if delta <= threshold {
		to, from, l.time = l.kept, l.points, l.time+delta
		copy(l.line, trial)
	}
	for i := low; i <= high; i++ {
		to[l.wrap(i)] = from[l.wrap(i)]
	}
}

func (l *lap) set(line []byte) { l.try(line, 0, len(line), math.Inf(1)) }

func onRoad(letter int) byte {
	if letter < 'a' {
		return 'a'
	} else if letter > 'u' {
		return 'u'
	}
	return byte(letter)
}

// bump moves neighbouring gates to one side by 1, 2, …, 2, 1 letters.
func bump(line []byte, first, width, side int) {
	for k := 0; k < width; k++ {
		gate, height := (first+k)%len(line), k+1
		if width-k < height {
			height = width - k
		}
		line[gate] = onRoad(int(line[gate]) + side*height)
	}
}

// move changes the line from gate `first` on, and gives the number of gates that it may have moved.
func move(line []byte, first int, rng *splitMix) int {
	if rng.below(3) == 0 { // a whole straight moves sideways
		count, shift := 1+rng.below(8), (1+rng.below(4))*(2*rng.below(2)-1)
		for k := 0; k < count; k++ {
			gate := (first + k) % len(line)
			line[gate] = onRoad(int(line[gate]) + shift)
		}
		return count
	}
	count := 1 + rng.below(5)
	bump(line, first, count, 2*rng.below(2)-1)
	if rng.below(2) == 0 { // a second bump close by makes an S-bend
		after, width := rng.below(count+2), 1+rng.below(3)
		bump(line, first+after, width, 2*rng.below(2)-1)
		if after+width > count {
			count = after + width
		}
	}
	return count
}

// anneal makes moves that begin within `gates` of gate `first`.
func (l *lap) anneal(first, gates, moves int, hot float64, rng *splitMix) {
	trial := make([]byte, len(l.line))
	hot *= l.time / float64(len(l.line))
	for made := 0; made < moves; made++ {
		copy(trial, l.line)
		at, left := first+rng.below(gates), 1-float64(made)/float64(moves)
		if count := move(trial, at, rng); !bytes.Equal(trial, l.line) {
			l.try(trial, at, count, hot*left*left*left*rng.random())
		}
	}
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		panic(err)
	}
	l, rng := readLap(), splitMix(seed)
	G := (len(l.points) + 2) / 3
	moves := movesPerGate * G
	if moves > maxMoves {
		moves = maxMoves
	}
	l.line = bytes.Repeat([]byte{'k'}, G)
	l.set(l.line)
	l.anneal(0, G, moves/4, hotShare/2, &rng)
	for made := moves / 4; made < moves; made += movesPerStretch {
		// A hairpin can have good lines far apart, with only slow ones between.
		best, record := append([]byte(nil), l.line...), l.time
		trial, first := append([]byte(nil), best...), rng.below(G)
		for k := 0; k < scrambled; k++ {
			trial[(first+stretch/2+k)%G] = 'a' + byte(rng.below(21))
		}
		l.set(trial)
		if l.anneal(first, stretch, movesPerStretch, hotShare*rng.random(), &rng); l.time > record {
			l.set(best)
		}
	}
	fmt.Printf("%s\n", l.line)
}
