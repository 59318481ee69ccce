// Package fmath is arithmetic that gives the same bits on every CPU: vectors,
// trigonometry, easing, noise and random streams.
//
// Go may fuse a*b+c into one instruction that rounds once, and does so on some
// CPUs only. Everything here rounds each product, so results can be added
// freely. In your own code write Mul(a, b)+c, and use this package's Sin, Cos,
// Atan2, Exp, Log and Pow in place of package math's. `retake vet` finds the
// places that do not.
//
// It imports only the standard library.
package fmath
