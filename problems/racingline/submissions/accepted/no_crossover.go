// The genetic algorithm without crossover: tournaments and mutation alone.
package main

import (
	"bufio"
	"fmt"
	"os"
	"sort"
)

const size, elite = 40, 2

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

var in, out = bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)

// drive times a whole generation. Its laps do not depend on each other, so they go at once.
func drive(generation []individual) {
	for _, one := range generation {
		fmt.Fprintf(out, "%s\n", one.line)
	}
	out.Flush()
	for i := range generation {
		fmt.Fscan(in, &generation[i].time)
	}
}

func onRoad(letter int) byte {
	if letter < 'a' {
		return 'a'
	} else if letter > 'u' {
		return 'u'
	}
	return byte(letter)
}

type individual struct {
	line []byte
	time float64
}

// tournament gives the fastest of three random individuals.
func tournament(population []individual, rng *splitMix) []byte {
	winner := population[rng.below(size)]
	for i := 1; i < 3; i++ {
		if rival := population[rng.below(size)]; rival.time < winner.time {
			winner = rival
		}
	}
	return winner.line
}

func breed(population []individual, rng *splitMix) []byte {
	child := append([]byte(nil), tournament(population, rng)...)
	G := len(child)
	for gate := range child {
		if rng.below(G) < 2 {
			child[gate] = onRoad(int(child[gate]) + (1+rng.below(3))*(2*rng.below(2)-1))
		}
	}
	return child
}

func main() {
	var G, budget int
	var rng splitMix
	fmt.Fscan(in, &G, &budget, &rng)
	population := make([]individual, size)
	for i := range population {
		line := make([]byte, G)
		for gate := range line {
			line[gate] = 'a' + byte(rng.below(21))
		}
		population[i].line = line
	}
	drive(population)
	for used := size; used < budget; {
		sort.SliceStable(population, func(a, b int) bool {
			return population[a].time < population[b].time
		})
		next := append([]individual(nil), population[:elite]...)
		for ; len(next) < size && used < budget; used++ {
			next = append(next, individual{line: breed(population, &rng)})
		}
		drive(next[elite:])
		population = next
	}
}
