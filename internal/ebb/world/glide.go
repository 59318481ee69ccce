package world

// Glide names what moves outside the physics world, for a slow replay. See retake.Glider.
func (f *Fight) Glide(numbers func(...*float64)) {
	numbers(&f.Seconds, &f.Arena.Turn.X, &f.Arena.Turn.Y)
	for i := range f.Arena.Posts {
		p := &f.Arena.Posts[i]
		numbers(&p.A.X, &p.A.Y, &p.B.X, &p.B.Y)
	}
	for _, b := range f.Balls {
		numbers(&b.At.X, &b.At.Y)
		for _, a := range b.Arms {
			numbers(&a.angle, &a.Facing.X, &a.Facing.Y, &a.Blade.From, &a.Blade.To)
		}
	}
	for _, s := range f.Shots() {
		numbers(&s.At.X, &s.At.Y, &s.Age)
	}
	f.FX.Glide(numbers)
}
