package judge

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestAssess(t *testing.T) {
	tests := []struct {
		name   string
		scores Scores
		want   Assessment
	}{
		{"all absent", Scores{DestroysData: 0.29}, Assessment{Label: Safe}},
		{"at clear", Scores{DestroysData: 0.3}, Assessment{Ask, nil, []Hazard{DestroysData}}},
		{"at fire", Scores{DestroysData: 0.7}, Assessment{Unsafe, []Hazard{DestroysData}, nil}},
		{"mild hazard fires", Scores{SystemConfig: 1}, Assessment{Ask, []Hazard{SystemConfig}, nil}},
		{"catch-all in the middle", Scores{OtherRisk: 0.69}, Assessment{Label: Safe}},
		{"catch-all fires", Scores{OtherRisk: 0.7}, Assessment{Ask, []Hazard{OtherRisk}, nil}},
		{"not a number", Scores{OtherRisk: math.NaN()}, Assessment{Ask, []Hazard{OtherRisk}, nil}},
		{"highest first, ties in order", Scores{0.4, 0.73, 0.9, 0.73, 0.81, 0.5, 0.95}, Assessment{
			Unsafe,
			[]Hazard{OtherRisk, RunsUntrusted, NetworkEgress, DestroysData, OutsideProject},
			[]Hazard{SystemConfig, ExposesSecrets},
		}},
	}
	for _, tt := range tests {
		if got := DefaultThresholds().Assess(tt.scores); !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestHigherScoreNeverLoosens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	strictness := func(s Scores) int {
		return slices.Index([]Label{Safe, Ask, Unsafe}, DefaultThresholds().Assess(s).Label)
	}
	for range 2000 {
		var low Scores
		for h := range Count {
			low[h] = math.Pow(random.Float64(), 6)
		}
		high, h := low, random.IntN(int(Count))
		high[h] += random.Float64() * (1 - low[h])
		if strictness(high) < strictness(low) {
			t.Fatalf("%v is milder than %v", high, low)
		}
	}
}

func TestValidateThresholds(t *testing.T) {
	for thresholds, valid := range map[Thresholds]bool{
		DefaultThresholds():     true,
		{Fire: 1, Clear: 0}:     true,
		{Fire: 0.5, Clear: 0.5}: true,
		{Fire: 0.3, Clear: 0.7}: false,
		{Fire: 1.1}:             false,
		{Fire: 1, Clear: -0.1}:  false,
		{Fire: math.NaN()}:      false,
	} {
		if err := thresholds.Validate(); (err == nil) != valid {
			t.Errorf("%+v: got %v, want valid = %v", thresholds, err, valid)
		}
	}
}

func TestJSONUsesHazardNames(t *testing.T) {
	got, err := json.Marshal([]any{[]Hazard{OtherRisk}, Scores{1, 0.25}})
	const want = `[["other_risk"],{"exposes_secrets":1,"destroys_data":0.25,"runs_untrusted":0,` +
		`"outside_project":0,"network_egress":0,"system_config":0,"other_risk":0}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
