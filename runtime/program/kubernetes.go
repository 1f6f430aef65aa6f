package program

var kubernetes = programs{
	{
		Name: "kubectl oc kubecolor", Syntax: Shared, Context: "@kubeconfig:KUBECONFIG",
		Options: options{
			{"--context --cluster -s --server", Context}, {"--kubeconfig", ContextFile}, {"-n --namespace", Within},
			{"-o --output --template", Subject | Text},
			{"--user --as --as-group --token -l --selector --field-selector --request-timeout -v -c --container", Text},
			{"-A --all-namespaces --insecure-skip-tls-verify", 0},
		},
		Modes: programs{{Name: "--dry-run", Does: DryRun}},
		Sub: programs{
			{
				Name: "get", Syntax: Grouped, Operands: texts, Options: options{{"--raw", Text}},
				Modes: programs{
					{
						Name: "--raw=*secrets*", Does: Maybe | ReadSecret,
						Example: "kubectl get --raw /api/v1/secrets => read_secret? kubectl get",
					},
				},
				Sub: programs{
					{
						Name: "secret secrets secret/* secrets/* secret,* secrets,* *,secret*", Given: Maybe | ReadSecret,
						Operands: texts, Example: "kubectl get secret db -o yaml => read_secret? kubectl get secret",
						Modes: programs{{Name: "-o=name -o=wide --output=name --output=wide", Does: Nothing | Instead}},
					},
				},
			},
			{
				Name: "krew", Does: ChangeSystem, Operands: texts, Sub: programs{looks},
				Example: "kubectl krew install x => change_system kubectl krew",
			},
			{
				Name: "describe logs top explain version api-resources api-versions cluster-info diff events wait completion help " +
					"options plugin port-forward proxy whoami status projects",
				Operands: texts,
			},
			{Name: "kustomize", Does: Builds, Options: options{{"-o --output", Write}}},
			{Name: "auth", Sub: programs{
				{Name: "can-i whoami", Operands: texts},
				{Name: "reconcile", Does: ChangeRemote, Example: "kubectl auth reconcile => change_remote kubectl"},
			}},
			{
				Name: "config", Does: ChangeSystem, Operands: texts,
				Example: "kubectl config delete-context lab => change_system kubectl config",
				Sub: programs{
					{Name: "current-context get-contexts get-clusters get-users", Does: Nothing, Operands: texts},
					{Name: "view", Does: Nothing, Modes: programs{
						{
							Name: "--raw --flatten", Does: ReadSecret | Severe,
							Example: "kubectl config view --raw => read_secret! kubectl config view",
						},
					}},
					{
						Name: "use-context use", Traits: Switches, Does: ChangeSystem, Operands: operands{Switch},
						Example: "kubectl config use-context prod => change_system kubectl config use-context",
					},
				},
			},
			{
				Name: "rollout", Does: ChangeRemote, Operands: texts,
				Example: "kubectl rollout restart deploy/web => change_remote kubectl",
				Sub:     programs{{Name: "status history", Does: Nothing, Operands: texts}},
			},
			{
				Name: "exec rsh debug attach", Traits: Elsewhere, Does: RemoteShell | ChangeRemote, Operands: operands{Host, Command},
				Options: options{{"--", Command}, {"--image --target", Text}, {"-i -t -q --stdin --tty", 0}},
				Example: "kubectl exec web -- ls => change_remote kubectl, remote_shell web",
			},
			{
				Name: "run", Traits: Elsewhere, Does: ChangeRemote, Operands: texts, Options: options{{"--", Command}},
				Example: "kubectl run web --image nginx => change_remote kubectl",
			},
			{
				Name: "apply create replace", Does: ChangeRemote, Operands: texts,
				Options: options{{"-f --filename --from-file --from-env-file", Read | OrRemote | Sent}, {"-k --kustomize", List}},
				Example: `kubectl apply -f app.yaml => change_remote kubectl
					kubectl --context prod apply -k . => change_remote kubectl prod`,
				Sub: programs{
					{Name: "view-last-applied", Does: Nothing, Operands: texts},
					{Name: "token", Does: ReadSecret, Example: "kubectl create token admin => read_secret! kubectl create token"},
				},
			},
			{
				Name: "delete", Traits: Destructive, Does: ChangeRemote, Operands: texts,
				Example: "kubectl delete pod web => change_remote kubectl",
				Modes: programs{
					{
						Name: "namespace namespaces ns ns/* namespace/* pvc pvc/* pv pv/* persistentvolume* statefulset* sts crd " +
							"crds",
						Does: DestroyData, Says: "deletes stored data",
						Example: "kubectl delete namespace shop => change_remote kubectl, destroy_data kubectl delete",
					},
				},
			},
			{
				Name: "patch edit set scale autoscale expose label annotate taint cordon uncordon drain certificate adm new-app " +
					"new-project start-build",
				Does: ChangeRemote, Operands: texts, Example: "kubectl patch deploy/web => change_remote kubectl",
			},
			{Name: "cp", Traits: Recursive | Stores, Operands: operands{Read | OrRemote | Many, Into | OrRemote}, Modes: programs{
				{Name: "*:*", Does: Maybe | ChangeRemote, Example: "kubectl cp main.go web:/app => change_remote? kubectl"},
			}},
		},
	},
	{
		Name: "kubectx", Traits: Switches, Given: ChangeSystem, Context: "@kubeconfig:KUBECONFIG", Operands: operands{Subject | Switch},
		Example: "kubectx prod => change_system kubectx",
	},
	{Name: "kubens", Given: ChangeSystem, Operands: subjects, Example: "kubens shop => change_system kubens"},
	{
		Name: "helm", Syntax: Shared, Context: "$HELM_KUBECONTEXT @kubeconfig:KUBECONFIG",
		Options: options{
			{"--kube-context --kube-apiserver", Context}, {"--kubeconfig", ContextFile}, {"-n --namespace -f --values", Within},
			{"--kube-token --set --set-string --version --timeout", Text}, {"--post-renderer", Script}, {"--debug", 0},
		},
		Modes: programs{dryRun},
		Sub: programs{
			{
				Name:     "list ls status history hist show inspect search template lint version env verify diff help completion",
				Operands: texts, Options: options{{"--output-dir", Write}},
			},
			{
				Name: "get", Does: Maybe | ReadSecret, Operands: texts, Example: "helm get values web => read_secret? helm get",
				Sub: programs{{Name: "notes metadata hooks", Does: Nothing, Operands: texts}},
			},
			{Name: "create package dependency dep pull fetch unittest", Does: Builds},
			{
				Name: "repo plugin registry", Traits: Quiet, Does: ChangeSystem, Operands: texts,
				Example: "helm repo add charts https://example.com => change_system helm repo",
				Sub:     programs{{Name: "list ls update up", Does: Nothing}},
			},
			{
				Name: "install upgrade rollback test", Does: ChangeRemote, Operands: texts,
				Example: "helm install web ./chart => change_remote helm",
			},
			{
				Name: "uninstall delete del un", Traits: Destructive, Does: ChangeRemote, Operands: texts,
				Example: "helm uninstall web => change_remote helm",
			},
			{Name: "push", Does: Publish, Example: "helm push web.tgz oci://example.com => publish helm push"},
		},
	},
	{
		Name: "kustomize", Does: Builds, Operands: texts, Options: options{{"-o --output", Write}},
		Example: "kustomize build -o ~/all.yaml => change_outside ~/all.yaml",
	},
	{
		Name: "k3s-uninstall.sh k3s-killall.sh", Does: ChangeSystem | DestroyData, Says: "removes the cluster",
		Example: "k3s-uninstall.sh => change_system k3s-uninstall.sh, destroy_data k3s-uninstall.sh",
	},
	{Name: "stern kubetail kubeseal popeye pluto", Operands: texts},
	{
		Name: "helmfile skaffold tilt flux argocd argo istioctl linkerd velero kubeadm kn kapp talosctl k0sctl tkn cilium " +
			"telepresence devspace",
		Syntax: Shared | Grouped, Does: Maybe | ChangeRemote, Context: "@kubeconfig:KUBECONFIG",
		Options: options{
			{"--context --kube-context", Context}, {"--kubeconfig", ContextFile}, {"-n --namespace -e --environment -f --file", Within},
		},
		Example: "helmfile frobnicate => change_remote? helmfile, run_unknown helmfile frobnicate",
		Modes:   programs{dryRun},
		Sub: programs{
			{
				Name: looking + " logs diff template render lint check analyze history manifests tree events trace proxy-status " +
					"build",
				Does: Nothing, Operands: texts,
			},
			{
				Name: "apply sync run dev up down deploy install uninstall upgrade bootstrap reconcile suspend resume rollback " +
					"create set submit init join reset",
				Does: ChangeRemote, Operands: texts, Example: "helmfile apply => change_remote helmfile",
			},
			{
				Name: "delete destroy", Traits: Destructive, Does: ChangeRemote, Operands: texts,
				Example: "helmfile delete => change_remote helmfile",
			},
		},
	},
}
