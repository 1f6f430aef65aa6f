package jev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/runtime"
	"toolgate/runtime/judge"
)

// WantsOpinion reports whether Jev, if the user has it, is to be asked about a call.
func WantsOpinion(s *loader.Session, v runtime.Verdict) bool {
	return v.Mode == bundle.Confirm && s.Bundle.RemoteJudge && v.Concerns.Unknown()
}

// ConfigOf returns the user's own settings for Jev. A key that the host has stored serves if they have none.
func ConfigOf(l *loader.Loader, storedKey string) Config {
	config := ConfigFromEnv(os.Getenv)
	if config.Key == "" && storedKey != "" && !l.MayBePlanted(storedKey) {
		config.Key = storedKey
	}
	if l.Store.Dir != "" {
		config.Cache = filepath.Join(l.Store.Dir, "jev")
	}
	return config
}

// SecondOpinion prepares to settle what the built-in judge leaves unknown. If that fails, the verdict stays ask and says why.
// The function uses nothing of the loader, so other calls can be decided while it waits.
func SecondOpinion(l *loader.Loader, s *loader.Session, storedKey string) func(runtime.Verdict) runtime.Verdict {
	config, root := ConfigOf(l, storedKey), s.Workspace.Root
	thresholds, misconfigured := Thresholds(judge.DefaultThresholds())
	return func(v runtime.Verdict) runtime.Verdict {
		if !config.Enabled() {
			return v
		}
		result := Result{Err: misconfigured}
		if misconfigured == nil {
			result = Ask(context.Background(), config, root, v)[0]
		}
		if result.Err == nil {
			return v.Judged(thresholds, &result.Scores)
		}
		if !errors.Is(result.Err, ErrNotSent) {
			result.Err = fmt.Errorf("there is no answer from Jev: %w", result.Err)
		}
		why := runtime.Finding{Mode: bundle.Confirm, Cause: runtime.NoOpinion, Reason: result.Err.Error()}
		v.Findings = append(slices.Clip(v.Findings), why)
		return v
	}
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
