package program

import "testing"

func TestACommandThatTheTableLacksGoesByItsVerb(t *testing.T) {
	for line, want := range map[string]Behavior{
		"gcloud sql instances failover search":          ChangeRemote,
		"gcloud beta compute instances suspend list":    ChangeRemote,
		"gcloud kms keys versions bulk-delete describe": ChangeRemote,
		"gcloud monitoring query delete old":            ChangeRemote,
		"gcloud compute disks frobnicate":               ChangeRemote,
		"fly machine uncordon status":                   ChangeRemote,
		"gsutil frobnicate gs://assets":                 ChangeRemote,
		"kubectl create role list":                      ChangeRemote,
		"az vm delete list":                             ChangeRemote,
		"gcloud compute instances frobnicate list":      ChangeRemote,
		"gcloud compute disks frobnicate data describe": ChangeRemote,
		"gcloud compute routers frobnicate status":      ChangeRemote,
		"gcloud memorystore instances backup list":      ChangeRemote,
		"az vm frobnicate show":                         ChangeRemote,
		"az aks rotate-certs list":                      ChangeRemote,
		"az monitor workspace search-job create":        ChangeRemote,
		"fly machine suspend version":                   ChangeRemote,
		"fly machine frobnicate doctor":                 ChangeRemote,
		"wrangler queues frobnicate migrations":         ChangeRemote,
		"doctl compute droplet frobnicate get":          ChangeRemote,
		"fly --verbose frobnicate list":                 ChangeRemote,
		"vercel redeploy list":                          ChangeRemote,
		"rclone frobnicate list":                        ChangeRemote,
		"gcloud sql users get-root-password":            ReadSecret,
		"gcloud vmware nsx credentials describe":        ReadSecret,
		"az webpubsub key show":                         ReadSecret,
		"kubectl get SECRET db -o json":                 ReadSecret,
		"gcloud compute instances describe reset":       0,
		"gcloud beta run services list":                 0,
		"gcloud iam oauth-clients credentials list":     0,
		"gcloud kms keys versions get-public-key 1":     0,
		"az policy set-definition list":                 0,
		"az vm list -g frobnicate":                      0,
		"az network dns record-set a list":              0,
		"az monitor activity-log list":                  0,
		"gcloud compute os-login ssh-keys list":         0,
		"fly postgres backup list":                      0,
		"auth0 -t shop apps list":                       0,
		"fly logs frobnicate":                           0,
		"doctl compute load-balancer list":              0,
		"temporal --namespace shop workflow list":       0,
		"az storage share list":                         0,
		"vercel firewall rules list":                    0,
		"supabase migration new delete":                 0,
		"gcloud compute instances frobnicate --help":    0,
		"rclone frobnicate drive: --dry-run":            0,
		"npm frobnicate":                                0,
	} {
		use := parse(line)
		sure, possible := use.Effects()
		if got := (sure | possible) & Effects &^ RunUnknown; got != want {
			t.Errorf("%s: got %b, want %b", line, got, want)
		}
	}
}

func TestAnOptionThatActsIsFoundInAnySpellingAndSubcommand(t *testing.T) {
	for line, want := range map[string]string{
		"sort --o=x a":                         "write:x read:a",
		"git bisect log --output=x":            "write:x",
		"git submodule update --upload-pack x": "script:x",
		"go list -toolexec x":                  "script:x",
		"npm run build --script-shell x":       "script:x",
		"git apply --index a":                  "read:a",
	} {
		if got := effects(line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
