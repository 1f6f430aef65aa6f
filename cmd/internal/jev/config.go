package jev

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
)

// The service and model that serve unless others are named.
const (
	DefaultBaseURL = "https://api.typesafe.ai"
	DefaultModel   = "jev-latest"
)

// A Config says which service to ask. Empty fields take their defaults.
type Config struct {
	Key     string // may be empty if BaseURL is set
	BaseURL string // without /v1
	Model   string
	Cache   string // the folder for its answers, if any
}

// ConfigFromEnv reads the variables that TypeSafe's own clients read.
func ConfigFromEnv(getenv func(string) string) Config {
	return Config{
		Key:     strings.TrimSpace(getenv("TYPESAFE_API_KEY")),
		BaseURL: strings.TrimSpace(getenv("TYPESAFE_BASE_URL")),
		Model:   strings.TrimSpace(getenv("TYPESAFE_DEFAULT_MODEL")),
	}
}

// Enabled reports whether the user has given a key or a server of their own.
func (c Config) Enabled() bool { return c.Key != "" || c.BaseURL != "" }

// Validate says what is wrong with the settings.
func (c Config) Validate() error {
	_, err := c.complete()
	return err
}

// complete fills in the defaults. Its errors quote no value: any may be a misplaced key.
func (c Config) complete() (Config, error) {
	c.BaseURL = strings.TrimRight(cmp.Or(c.BaseURL, DefaultBaseURL), "/")
	c.Model = cmp.Or(c.Model, DefaultModel)
	base, err := url.Parse(c.BaseURL)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || strings.ContainsAny(c.BaseURL, "?#"):
		return c, errors.New("TYPESAFE_BASE_URL is not an http or https URL without a query")
	case c.Key == "" && c.BaseURL == DefaultBaseURL:
		return c, errors.New("no key for Jev: set TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a server that needs none")
	case strings.ContainsFunc(c.Key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return c, errors.New("the key for Jev holds a space or another character that no key has")
	}
	return c, nil
}
