package budget

import "testing"

func TestOneRefusalEndsSpending(t *testing.T) {
	var b Budget
	if !b.Spend(total-1) || b.Exhausted() {
		t.Fatal("a new budget is not full")
	}
	if b.Spend(2) || b.Spend(1) || !b.Exhausted() {
		t.Error("it spends after a refusal")
	}
}

func borrowAll(b *Budget) (steps int) {
	for b.Borrow(small) {
		steps += small
	}
	return steps
}

func TestReserve(t *testing.T) {
	var b Budget
	b.Exhaust()
	if b.Borrow(small + 1) {
		t.Error("the reserve pays for a large amount")
	}
	for range 2 {
		if b.Ration(); borrowAll(&b) != ration+small {
			t.Error("a ration is not what it should be")
		}
	}
	b.Release()
	if rest := borrowAll(&b); rest < reserve/2 || rest > reserve || !b.Exhausted() {
		t.Errorf("%d steps were left of the reserve", rest)
	}
}

func TestWorkThatIsTriedLeavesTheRest(t *testing.T) {
	var b Budget
	if !b.Try(10, func() { b.Spend(10) }) || b.Try(10, func() { b.Spend(11) }) {
		t.Error("ten steps pay for ten, and not for eleven")
	}
	if b.Exhausted() || !b.Spend(total-10) || b.Try(10, func() { b.Spend(1) }) || !b.Exhausted() {
		t.Errorf("only what was spent is gone, and what is gone stays so: %+v", b)
	}
}
