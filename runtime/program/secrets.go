package program

// secretTools keep secrets, or make keys.
var secretTools = programs{
	{Name: "op", Syntax: Shared | Grouped, Options: options{{"--account --vault --format", Text}}, Sub: programs{
		{Name: "list ls whoami", Operands: texts},
		{
			Name: "read get inject", Does: ReadSecret | Severe, Operands: texts, Options: options{{"-o --out-file", Write}},
			Example: "op read op://work/db/password => read_secret! op read",
		},
		{Name: "run", Operands: command, Options: options{{"--env-file", List}, {"--no-masking", 0}}},
		{
			Name: "create edit delete rm move share grant revoke", Does: ChangeRemote, Operands: texts,
			Example: "op item delete db => change_remote op delete",
		},
		{Name: "signin signout", Does: ChangeSystem, Example: "op signin => change_system op signin"},
	}},
	{
		Name: "vault bao", Syntax: Words | Grouped, Does: Maybe | ChangeRemote, Context: "$VAULT_ADDR",
		Options: options{{"-address", Context}}, Example: "vault operator seal => change_remote? vault, run_unknown vault operator",
		Sub: programs{
			{Name: "status list version help capabilities", Does: Nothing, Operands: texts},
			{
				Name: "read get unwrap lookup print", Does: ReadSecret | Severe, Operands: texts,
				Example: "vault kv get secret/db => read_secret! vault get",
			},
			{
				Name: "write put patch create enable revoke", Does: ChangeRemote, Operands: texts,
				Example: "vault write secret/db a=1 => change_remote vault",
			},
			{
				Name: "delete destroy disable", Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "vault delete secret/db => change_remote vault, destroy_data secret/db",
			},
			{Name: "login", Traits: Quiet, Does: ChangeSystem, Example: "vault login => change_system vault login"},
		},
	},
	{Name: "pass gopass", Given: ReadSecret | Severe, Operands: subjects, Example: "pass work/db => read_secret! pass", Sub: programs{
		{Name: "ls list find search git help version", Does: Nothing, Operands: texts},
		{
			Name: "insert add edit generate rm remove delete mv cp init", Does: ChangeSecret, Operands: targets,
			Example: "pass insert work/db => change_secret work/db",
		},
	}},
	{Name: "bw lpass rbw keyring secret-tool", Syntax: Grouped, Sub: programs{
		{Name: "status sync lock help", Operands: texts},
		{
			Name: "get show list export lookup search unlock", Does: ReadSecret | Severe, Operands: texts,
			Example: "bw get password db => read_secret! bw get",
		},
		{
			Name: "create edit delete set del store clear add rm", Does: ChangeSecret, Operands: texts,
			Example: "bw create => change_secret bw create",
		},
	}},
	{
		Name: "doppler infisical chamber dotenvx", Syntax: Shared,
		Options: options{{"-p --project", Text}, {"-c --config --env", Context}, {"-f --env-file", List}},
		Sub: programs{
			{
				Name: "run", Operands: command, Options: options{{"--command", Script}},
				Example: "doppler run -- git push origin topic => push topic",
			},
			{Name: "exec", Operands: texts, Options: options{{"--", Command}}},
			{
				Name: "secrets export get read env decrypt keypair", Does: ReadSecret, Operands: texts,
				Example: "doppler secrets => read_secret! doppler secrets",
				Modes:   programs{{Name: "--only-names", Does: Nothing | Instead}},
				Sub: programs{
					{
						Name: "set delete upload", Does: ChangeRemote, Operands: texts,
						Example: "doppler secrets set -c prod A=1 => change_remote doppler prod",
					},
				},
			},
			{
				Name: "set encrypt write delete", Does: ChangeSecret, Operands: texts,
				Example: "doppler set A 1 => change_secret doppler set",
			},
			{
				Name: "login logout setup configure", Does: ChangeSystem, Operands: texts,
				Example: "doppler login => change_system doppler login",
			},
			{Name: "projects configs environments", Operands: texts, Sub: programs{
				{
					Name: "create update delete", Does: ChangeRemote, Operands: texts,
					Example: "doppler projects create shop => change_remote doppler projects create",
				},
			}},
		},
	},
	{Name: "aws-vault", Sub: programs{
		{Name: "list ls"},
		{
			Name: "exec", Operands: operands{Text, Command}, Options: options{{"-d --duration --region", Text}, {"-n --no-session", 0}},
			Example: "aws-vault exec dev -- ls",
		},
		{
			Name: "export login", Does: ReadSecret | Severe, Operands: texts,
			Example: "aws-vault export dev => read_secret! aws-vault export",
		},
		{
			Name: "add remove rotate clear", Does: ChangeSecret, Operands: texts,
			Example: "aws-vault add dev => change_secret aws-vault add",
		},
	}},
	{
		Name: "sops", Operands: operands{Read | Loaded},
		Options: options{{"--output", Write}, {"--age --kms --pgp --input-type --output-type --extract", Text}},
		Modes: programs{
			{Name: "-d --decrypt", Does: ReadSecret | Severe, Example: "sops -d prod.enc.yaml => read_secret! sops"},
			{Name: "-i --in-place", Operands: operands{Read | Loaded | Edit}},
		},
		Sub: programs{
			{
				Name: "decrypt", Does: ReadSecret | Severe, Operands: texts,
				Example: "sops decrypt prod.enc.yaml => read_secret! sops decrypt",
			},
			{Name: "exec-env exec-file", Operands: operands{List, Script}},
			{
				Name: "edit set unset rotate updatekeys", Does: ChangeSecret, Operands: operands{Target, Text},
				Example: "sops edit prod.enc.yaml => change_secret prod.enc.yaml",
			},
		},
	},
	{Name: "ansible-vault git-crypt", Sub: programs{
		{Name: "status", Operands: texts},
		{
			Name: "view decrypt export-key", Does: ReadSecret, Operands: texts,
			Example: "ansible-vault view vault.yml => read_secret! ansible-vault view",
		},
		{
			Name: "create edit encrypt encrypt_string rekey lock unlock init", Does: ChangeSecret, Operands: texts,
			Example: "ansible-vault create vault.yml => change_secret ansible-vault create",
		},
	}},
	{
		Name: "gpg gpg2", Operands: operands{Read | IfExists},
		Options: options{{"-o --output", Write}, {"-r --recipient -u --local-user --passphrase --keyserver --homedir", Text}},
		Modes: programs{
			{Name: "-e --encrypt -c --symmetric -b --detach-sign --verify", Traits: Stores},
			{Name: "-d --decrypt", Does: Maybe | ReadSecret, Example: "gpg -d notes.gpg => read_secret? gpg"},
			{
				Name: "--export-secret-keys --export-secret-key --export-secret-subkeys", Does: ReadSecret | Severe,
				Example: "gpg --export-secret-keys => read_secret! gpg",
			},
			{
				Name: "--delete-secret-keys --delete-secret-key --delete-secret-and-public-keys --delete-keys --delete-key " +
					"--import --gen-key --generate-key --full-generate-key --quick-generate-key --edit-key --recv-keys",
				Does: ChangeSecret, Example: "gpg --delete-secret-keys ada => change_secret gpg",
			},
			{Name: "--send-keys", Does: SendData, Example: "gpg --send-keys ada => send_data gpg"},
		},
	},
	{
		Name: "age rage", Operands: inputs,
		Options: options{{"-o --output", Write}, {"-r --recipient", Text}, {"-i --identity -R", List}},
		Modes:   programs{{Name: "-d --decrypt", Does: Maybe | ReadSecret, Example: "age -d notes.age => read_secret? age"}},
	},
	{Name: "age-keygen htpasswd", Does: Builds},
	{Name: "mkcert", Syntax: Words, Does: Builds, Modes: programs{
		{
			Name: "-install -uninstall", Does: ChangeSystem, Says: "changes which certificates the machine trusts",
			Example: "mkcert -install => change_system mkcert",
		},
	}},
	{
		Name: "ssh-keygen", Does: ChangeSecret, Given: Nothing,
		Options: options{{"-f", Write | Subject}, {"-t -b -C -N -P -m -E", Text}},
		Example: `ssh-keygen -t ed25519 => change_secret ssh-keygen
			ssh-keygen -f ~/.ssh/id_ed25519 => change_outside! ~/.ssh/id_ed25519, change_secret ~/.ssh/id_ed25519`,
		Modes: programs{
			{Name: "-l -y -e -F -L -Y", Does: Nothing | Instead, Options: options{{"-f", Read | Loaded}, {"-F -Y", Text}}},
			{
				Name: "-R", Does: ChangeSystem | Instead, Says: "forgets a host's key", Options: options{{"-R", Text}},
				Example: "ssh-keygen -R example.com => change_system ssh-keygen",
			},
		},
	},
	{Name: "ssh-add", Does: ChangeSystem, Operands: listed, Example: "ssh-add -D => change_system ssh-add", Modes: programs{
		{Name: "-l -L", Does: Nothing | Instead},
	}},
	{Name: "ssh-keyscan ssh-agent", Operands: texts},
	{Name: "keytool", Syntax: Words, Does: Builds, Options: options{{"-keystore", List}}, Modes: programs{
		{
			Name: "-delete -importcert -import -storepasswd -keypasswd", Does: ChangeSecret,
			Example: "keytool -delete => change_secret keytool",
		},
	}},
	{
		Name: "openssl", Syntax: Words | Shared,
		Options: options{
			{"-in", Read}, {"-out -keyout", Write},
			{"-key -inkey -CAkey -CA -signkey -kfile -CAfile -cert -config -extfile", Read | Loaded},
			{"-subj -days -passin -passout -pass -newkey -connect -servername", Text},
		},
		Sub: programs{
			{
				Name:     "version list help ciphers rand prime speed passwd ca genrsa genpkey ecparam dhparam asn1parse s_client",
				Operands: texts,
			},
			{Name: "x509 req crl verify", Operands: texts, Options: options{{"-in", Read | Loaded}}}, // they print only what is public
			{Name: "dgst md5 sha1 sha256 sha512", Traits: Quiet, Operands: inputs},
			{Name: "rsa ec pkey pkcs8 pkcs12 pkeyutl rsautl cms smime", Modes: programs{
				{Name: "-pubout -check -modulus -nokeys", Traits: Quiet},
				{Name: "-out", Traits: Stores},
			}},
			{Name: "enc base64 aes-* des3", Traits: Decodes},
		},
	},
}
