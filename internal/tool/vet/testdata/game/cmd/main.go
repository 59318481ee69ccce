package main

import "example.com/game/lib"

var x, y float64

func main() { println(lib.Mix(x, y, x)) }
