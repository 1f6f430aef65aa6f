package secret

import "testing"

func TestPlainLine(t *testing.T) {
	for line, want := range map[string]bool{
		"":                                  true,
		"PORT=3000":                         true,
		"export DEBUG='True'\r":             true,
		"NODE_ENV=production":               true,
		"CACHE_DIR=":                        true,
		"REDIS_HOST=localhost":              true,
		"DB_HOST = \"db.internal\"":         true,
		"BIND=0.0.0.0:8080":                 true,
		"LISTEN=::1":                        true,
		"API_URL=https://api.example.com/":  true,
		"REDIS_URL=redis://localhost:6379":  true,
		"DB_PASSWORD=5432":                  false,
		"API_TOKEN=true":                    false,
		"DOOR_PIN=1234":                     false,
		"ACCOUNT=123456789":                 false,
		"MAILER=sg.abc.def":                 false,
		"REDIS_URL=redis://:pw@localhost":   false,
		"HOOK=https://example.com/T0/B0/x":  false,
		"API_URL=https://example.com?key=1": false,
		"DB_HOST=localhost # root:hunter2":  false,
		"# OLD=1":                           false,
		"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC":  false,
		"RPC_HOST=0123456789abcdef0123456789abcdef.example.com": false,
	} {
		if got := PlainLine(line); got != want {
			t.Errorf("PlainLine(%q) = %v, want %v", line, got, want)
		}
	}
}
