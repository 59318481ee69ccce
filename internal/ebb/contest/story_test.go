package contest

import "testing"

func TestScoreIsTheDocumentedSum(t *testing.T) {
	facts := Facts{Seconds: 20, Left: 0.05, LeadChanges: 2, Comeback: 0.3, Lull: 4.5, Opening: 1}
	if got, want := Thriller.Score(facts, 1), 30+12.5+20+7.5+10; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if facts.Seconds = 70; Thriller.Score(facts, 1) != 40 || Thriller.Score(facts, 2) != 80 {
		t.Errorf("a long fight scores %v, and %v with much HP", Thriller.Score(facts, 1), Thriller.Score(facts, 2))
	}
	for _, s := range append([]*Story{Thriller, Lively}, Stories...) {
		most := 0.0
		for _, p := range s.Parts {
			most += p.Most
		}
		if most != 100 {
			t.Errorf("the parts of %q add up to %v", s.Name, most)
		}
	}
}
