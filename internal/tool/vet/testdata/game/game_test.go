package game

import "time"

var testsStarted = time.Now()
