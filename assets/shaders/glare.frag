// The haze round a lamp, which is added to the picture.

in vec2 uv;
in vec3 tint;
out vec4 pixel;

void main() {
    float nearness = max(0.0, 1.0 - length(uv));
    pixel = vec4(tint * (nearness * nearness), 0.0);
}
