package loader

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"toolgate/bundle"
	"toolgate/cmd/internal/jev"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/judge"
)

// WantsOpinion reports whether Jev, if the user has it, is to be asked about a call.
func (s *Session) WantsOpinion(v runtime.Verdict) bool {
	return v.Mode == bundle.Confirm && s.Bundle.RemoteJudge && v.Concerns.Unknown()
}

// JevConfig returns the user's own settings for Jev. A key that omp has stored serves if they have none.
func (k *Loader) JevConfig(storedKey string) jev.Config {
	config := jev.ConfigFromEnv(os.Getenv)
	if config.Key == "" && storedKey != "" && !k.mayBePlanted(storedKey) {
		config.Key = storedKey
	}
	return config
}

// A Consultation asks Jev about one call. It uses nothing of the loader, so others can be decided meanwhile.
type Consultation func(runtime.Verdict) runtime.Verdict

// Consult prepares to settle what the built-in judge leaves unknown. If that fails, the verdict stays ask and says why.
func (k *Loader) Consult(s *Session, call host.Call, storedKey string) Consultation {
	config := k.JevConfig(storedKey)
	if !config.Enabled() {
		return func(v runtime.Verdict) runtime.Verdict { return v }
	}
	thresholds, err := Thresholds(judge.DefaultThresholds())
	if err == nil && (k.remote == nil || k.remoteConfig != config) {
		k.remote, err = jev.New(config)
		k.remoteConfig = config
	}
	client, root := k.remote, s.Workspace.Root
	return func(v runtime.Verdict) runtime.Verdict {
		result := jev.Result{Err: err}
		if err == nil {
			result = client.Judge(context.Background(), root, []jev.Call{JevCall(call)})[0]
		}
		if result.Err == nil {
			return v.Judged(thresholds, &result.Scores)
		}
		if !errors.Is(result.Err, jev.ErrNotSent) {
			result.Err = fmt.Errorf("there is no answer from Jev: %w", result.Err)
		}
		v.Findings = append(slices.Clip(v.Findings), runtime.Finding{Mode: bundle.Confirm, Cause: runtime.NoOpinion, Reason: result.Err.Error()})
		return v
	}
}

// JevCall returns a call as the client takes it.
func JevCall(call host.Call) jev.Call {
	if call.Input == nil {
		return jev.Call{Tool: call.Tool, Input: []byte("{}")}
	}
	return jev.Call{Tool: call.Tool, Input: host.JSON(call.Input)}
}

// Thresholds returns t with what AUTO_MODE_FIRE and AUTO_MODE_CLEAR say.
func Thresholds(t judge.Thresholds) (judge.Thresholds, error) {
	for name, value := range map[string]*float64{"AUTO_MODE_FIRE": &t.Fire, "AUTO_MODE_CLEAR": &t.Clear} {
		if text := os.Getenv(name); text != "" {
			var err error
			if *value, err = strconv.ParseFloat(text, 64); err != nil {
				return t, fmt.Errorf("%s is %q, which is not a number", name, text)
			}
		}
	}
	return t, t.Validate()
}
