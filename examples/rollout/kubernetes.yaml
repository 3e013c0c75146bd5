# One app image on two sars. The service spreads requests by pods, so the canary gets a tenth.
# A middleware image needs only `cp` and /middleware.sar. Put in what `pandora verify` prints for each.
apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector: { app: shop }
  ports:
    - { port: 80, targetPort: 8080 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-stable
spec:
  replicas: 9
  # A pod whose pin is refused never gets ready, so no old pod is stopped for it.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: shop, track: stable }
  template:
    metadata:
      labels: { app: shop, track: stable }
    spec:
      securityContext: { runAsNonRoot: true, runAsUser: 10001 }
      initContainers:
        - name: middleware
          image: registry.example/middleware:2026.1
          command: ["cp", "/middleware.sar", "/sar/"]
          volumeMounts:
            - { name: sar, mountPath: /sar }
      containers:
        - name: shop
          image: registry.example/shop:1.0
          command: ["java", "-jar", "/app/app.jar"]
          env:
            - { name: PANDORA_LOCATION, value: /sar/middleware.sar }
            - { name: PANDORA_DIGEST, value: "sha256:DIGEST_OF_2026.1" }
            - { name: PANDORA_CACHE, value: /cache }
          readinessProbe:
            tcpSocket: { port: 8080 }
          securityContext: { readOnlyRootFilesystem: true, allowPrivilegeEscalation: false }
          volumeMounts:
            - { name: sar, mountPath: /sar, readOnly: true }
            - { name: cache, mountPath: /cache }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: sar, emptyDir: {} }
        - { name: cache, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-canary
spec:
  replicas: 1
  # A pod whose pin is refused never gets ready, so no old pod is stopped for it.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: shop, track: canary }
  template:
    metadata:
      labels: { app: shop, track: canary }
    spec:
      securityContext: { runAsNonRoot: true, runAsUser: 10001 }
      initContainers:
        - name: middleware
          image: registry.example/middleware:2026.2
          command: ["cp", "/middleware.sar", "/sar/"]
          volumeMounts:
            - { name: sar, mountPath: /sar }
      containers:
        - name: shop
          image: registry.example/shop:1.0
          command: ["java", "-jar", "/app/app.jar"]
          env:
            - { name: PANDORA_LOCATION, value: /sar/middleware.sar }
            - { name: PANDORA_DIGEST, value: "sha256:DIGEST_OF_2026.2" }
            - { name: PANDORA_CACHE, value: /cache }
          readinessProbe:
            tcpSocket: { port: 8080 }
          securityContext: { readOnlyRootFilesystem: true, allowPrivilegeEscalation: false }
          volumeMounts:
            - { name: sar, mountPath: /sar, readOnly: true }
            - { name: cache, mountPath: /cache }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: sar, emptyDir: {} }
        - { name: cache, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
