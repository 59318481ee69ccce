package words

import "testing"

func TestALanguageDecidesCapitals(t *testing.T) {
	var unnamed Words
	unnamed.Set(SemiFinal, "Yarı final")
	turkish, _ := Language("TR")
	german, _ := Language("German")
	greek, err := Language("el")
	for got, want := range map[string]string{
		unnamed.Upper("Tekrar izle"): "TEKRAR İZLE", turkish.Upper(turkish.Say(Champion)): "ŞAMPİYON", turkish.Capital("ip"): "İp",
		german.Upper("Größe"): "GRÖSSE", greek.Upper("νικητής"): "ΝΙΚΗΤΗΣ", Words{}.Upper("final"): "FINAL",
	} {
		if got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
	if _, err := Language("spansh"); err == nil {
		t.Error("a misspelt language is taken")
	}
}
