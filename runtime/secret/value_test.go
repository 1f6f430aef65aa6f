package secret

import "testing"

func TestPlainLine(t *testing.T) {
	for line, want := range map[string]bool{
		"":                                         true,
		"PORT=3000":                                true,
		"export DEBUG='True'\r":                    true,
		"NODE_ENV=production":                      true,
		"CACHE_DIR=":                               true,
		"REDIS_HOST=localhost":                     true,
		"DB_HOST = \"db.internal\"":                true,
		"BIND=0.0.0.0:8080":                        true,
		"LISTEN=::1":                               true,
		"API_URL=https://api.example.com/":         true,
		"REDIS_URL=redis://localhost:6379":         true,
		"API=http://localhost:3000/api/v1":         true,
		"API=http://localhost/a?key=1":             false,
		"APP_NAME=\"My Shop\"":                     true,
		"DB=u:pw@db/shop":                          false,
		"HOOK_PATH=/T000/B000/q8Zr4Tn1Lw7Yb2XcV5m": false,
		"DB_PASSWORD=5432":                         false,
		"API_TOKEN=true":                           false,
		"DOOR_PIN=1234":                            false,
		"ACCOUNT=123456789":                        false,
		"MAILER=sg.abc.def":                        false,
		"REDIS_URL=redis://:pw@localhost":          false,
		"HOOK=https://example.com/T0/B0/x":         false,
		"API_URL=https://example.com?key=1":        false,
		"DB_HOST=localhost # root:hunter2":         false,
		"# OLD=1":                                  false,
		"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC":         false,
		"RPC_HOST=0123456789abcdef0123456789abcdef.example.com": false,
	} {
		if got := PlainLine(line); got != want {
			t.Errorf("PlainLine(%q) = %v, want %v", line, got, want)
		}
	}
}

func TestOnlySettings(t *testing.T) {
	for text, want := range map[string]bool{
		"":                                    true,
		"# --- Mail (local) ---\nA=1\r\n\nB=": true,
		"export A='x y' # z\n#OLD=abc123":     true,
		`A="x\"y"`:                            true,
		"A=\"x\ny=\"":                         false,
		"A=x\\\ny=1":                          false,
		"A=1\nabc123":                         false,
		"# was abc123\nA=1":                   false,
		"# the password is swordfish":         false,
		`{"key": "a=b"}`:                      false,
	} {
		if got := OnlySettings(text); got != want {
			t.Errorf("OnlySettings(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestPlainSearch(t *testing.T) {
	for pattern, want := range map[string]bool{
		"PATH": true, "^GOPATH": true, `JAVA_HOME\|CFLAGS`: true, "^(HOME|USER)=": true, "^CI=": true,
		"": false, "HOME": false, "PATH|": false, "PATH|.": false, "URL=": false, "^DATABASE_URL=": false,
		"^API_KEY=": false, "KEY|(PATH)": false, "(PATH)|KEY": false, "(PATH)?": false,
	} {
		if got := PlainSearch(pattern, false); got != want {
			t.Errorf("PlainSearch(%q) = %v, want %v", pattern, got, want)
		}
	}
}
