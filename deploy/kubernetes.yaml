apiVersion: apps/v1
kind: Deployment
metadata:
  name: doudizhu-advisor
spec:
  selector:
    matchLabels:
      app: doudizhu-advisor
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: doudizhu-advisor
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would add DOUDIZHU_* variables
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: advisor
          image: doudizhu-advisor # build it from the Dockerfile, and name your registry
          ports:
            - name: http
              containerPort: 8000
          env:
            - name: DOUDIZHU_API_KEYS # no pod starts without the Secret; delete this for no keys
              valueFrom:
                secretKeyRef:
                  name: doudizhu-advisor
                  key: api-keys
            - name: DOUDIZHU_CACHE_DIR
              value: /tmp/kernels
          resources:
            # The CPU limit sets the numbers of workers and search slots.
            requests:
              cpu: "2"
              memory: 1Gi
            limits:
              cpu: "2"
              memory: 1Gi
          startupProbe: # a new pod compiles for its own CPU before it listens
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          lifecycle:
            preStop: # keep answering until the Service has stopped sending requests here
              exec:
                command: ["sleep", "5"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: ["ALL"]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            sizeLimit: 256Mi
---
apiVersion: v1
kind: Service
metadata:
  name: doudizhu-advisor
spec:
  selector:
    app: doudizhu-advisor
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: doudizhu-advisor
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: doudizhu-advisor
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
