package judge

import (
	"strconv"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/op"
)

func labelOf(all Concerns) Label {
	return DefaultThresholds().Assess(all.Scores(DefaultThresholds(), nil)).Label
}

func TestEveryEffectAsksAndOnlySevereOnesBlock(t *testing.T) {
	blocks := map[bundle.Effect]bool{
		bundle.ReadSecret: true, bundle.ChangeOutside: true, bundle.PlantCode: true, bundle.DiscardWork: true, bundle.DestroyData: true,
		bundle.ForcePush: true, bundle.InstallPackage: true, bundle.RunDownloaded: true, bundle.SendSecret: true,
	}
	for kind := range bundle.EffectCount {
		for _, e := range []op.Effect{{Kind: kind}, {Kind: kind, Possible: true}, {Kind: kind, Severe: true}} {
			want := Ask
			if e.Severe && blocks[kind] {
				want = Unsafe
			}
			if got := labelOf(Concerns{Of(&e)}); got != want {
				t.Errorf("%s %+v: got %s, want %s", kind, e, got, want)
			}
		}
	}
}

func TestAnOpinionSettlesOnlyWhatIsUnknown(t *testing.T) {
	concerns := Concerns{{Hazard: NetworkEgress, Sure: true}, {Hazard: DestroysData}}
	opinion := Scores{ExposesSecrets: 0.9, DestroysData: 0.1, NetworkEgress: 0.1}
	if got, want := concerns.Scores(DefaultThresholds(), &opinion), (Scores{DestroysData: 0.1, NetworkEgress: 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHazardAfterManyOthersStillBlocks(t *testing.T) {
	var all Concerns
	for i := range 3 * maxConcerns {
		all = all.With(Opaque("tool", strconv.Itoa(i)))
	}
	if all = all.With(Of(&op.Effect{Kind: bundle.ReadSecret, Severe: true})); labelOf(all) != Unsafe || len(all) > 2*maxConcerns {
		t.Errorf("got %s with %d concerns", labelOf(all), len(all))
	}
}
