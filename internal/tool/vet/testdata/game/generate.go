//go:build ignore

package main

import "time"

func main() { println(time.Now().Unix()) }
