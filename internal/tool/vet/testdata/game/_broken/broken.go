package broken

var X = missing
