// Generated from contracts.json by scripts/generate-contracts. Do not edit.
// clang-format off
#pragma once

#include <string_view>

namespace nebula::contracts {

// The text of lempo.schema.json.
inline constexpr std::string_view kLempoSchema = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "$comment": "Generated from contracts.json by scripts/generate-contracts. Do not edit.",
  "title": "A Lempo effect, format 1.2",
  "type": "object",
  "required": [
    "version",
    "type",
    "emitter",
    "states"
  ],
  "properties": {
    "version": {
      "enum": [
        "1.2"
      ]
    },
    "type": {
      "enum": [
        "2d",
        "3d"
      ],
      "default": "2d"
    },
    "emitter": {
      "type": "object",
      "properties": {
        "mode": {
          "type": "string",
          "default": "Infinite"
        },
        "flow": {
          "type": "number",
          "default": 40
        },
        "maxParticles": {
          "type": "number",
          "default": 300
        },
        "reservoir": {
          "default": 50
        },
        "reverse": {
          "default": false
        },
        "gravity": {},
        "emissionZone": {
          "properties": {
            "shape": {
              "default": "Circle"
            },
            "radius": {
              "default": 10
            },
            "width": {
              "default": 100
            },
            "height": {
              "default": 60
            },
            "depth": {
              "default": 60
            },
            "length": {
              "default": 100
            },
            "rotation": {},
            "rotationZ": {
              "default": 0
            },
            "mode": {
              "default": "Surface"
            }
          }
        },
        "propagationCone": {
          "properties": {
            "direction": {},
            "directionZ": {
              "default": 0
            },
            "directionY": {
              "default": 0
            },
            "spread": {
              "default": 90
            }
          }
        },
        "blendingMode": {
          "enum": [
            "Normal",
            "Additive",
            "Subtractive",
            "Multiply",
            "Screen",
            "Lighten",
            "Overlay"
          ],
          "default": "Normal"
        },
        "seed": {
          "type": "number",
          "default": 0
        },
        "fields": {
          "type": "object",
          "properties": {
            "turbulence": {
              "type": "object",
              "properties": {
                "amount": {
                  "type": "number",
                  "default": 0
                },
                "scale": {
                  "type": "number",
                  "default": 0.05
                },
                "speed": {
                  "type": "number",
                  "default": 1
                }
              }
            },
            "vortex": {
              "type": "object",
              "properties": {
                "strength": {
                  "type": "number",
                  "default": 0
                }
              }
            },
            "attractor": {
              "type": "object",
              "properties": {
                "x": {
                  "type": "number",
                  "default": 0
                },
                "y": {
                  "type": "number",
                  "default": 0
                },
                "z": {
                  "type": "number",
                  "default": 0
                },
                "strength": {
                  "type": "number",
                  "default": 0
                },
                "radius": {
                  "type": "number",
                  "default": 200
                }
              }
            },
            "collision": {
              "type": "object",
              "properties": {
                "planeY": {},
                "bounce": {
                  "type": "number",
                  "default": 0.5
                },
                "friction": {
                  "type": "number",
                  "default": 0.1
                }
              }
            }
          }
        },
        "trails": {
          "type": "object",
          "properties": {
            "enabled": {
              "type": "boolean",
              "default": false
            },
            "source": {
              "type": "string",
              "default": "particles"
            },
            "maxPoints": {
              "type": "number",
              "default": 32
            },
            "lifetime": {
              "type": "number",
              "default": 1
            },
            "minDist": {
              "type": "number",
              "default": 4
            },
            "minTime": {
              "type": "number",
              "default": 0.016
            },
            "emitMode": {
              "type": "string",
              "default": "time"
            },
            "sectionLength": {
              "type": "number",
              "default": 8
            },
            "autodestruct": {
              "type": "boolean",
              "default": false
            },
            "timeScale": {
              "type": "number",
              "default": 1
            },
            "space": {
              "type": "string",
              "default": "world"
            },
            "fadeStop": {
              "type": "number",
              "default": 0
            },
            "hideParticle": {
              "type": "boolean",
              "default": true
            },
            "lifetimeJitter": {
              "type": "number",
              "default": 0
            },
            "widthStart": {
              "type": "number",
              "default": 8
            },
            "widthEnd": {
              "type": "number",
              "default": 1
            },
            "widthMult": {
              "type": "number",
              "default": 1
            },
            "widthCurve": {
              "type": "array",
              "default": [
                [
                  0,
                  1
                ],
                [
                  1,
                  1
                ]
              ]
            },
            "smoothing": {
              "type": "number",
              "default": 0
            },
            "cornerVerts": {
              "type": "number",
              "default": 0
            },
            "capVerts": {
              "type": "number",
              "default": 0
            },
            "capStyle": {
              "type": "string",
              "default": "flat"
            },
            "ribbon": {
              "type": "string",
              "default": "billboard"
            },
            "taper": {
              "type": "number",
              "default": 1
            },
            "taperHead": {
              "type": "boolean",
              "default": false
            },
            "taperTail": {
              "type": "boolean",
              "default": true
            },
            "wNoiseAmt": {
              "type": "number",
              "default": 0
            },
            "wNoiseScale": {
              "type": "number",
              "default": 0.05
            },
            "simplifyTol": {
              "type": "number",
              "default": 0
            },
            "minScreenWidth": {
              "type": "number",
              "default": 2.5
            },
            "colorHead": {
              "type": "string",
              "default": "#ffffff"
            },
            "colorTail": {
              "type": "string",
              "default": "#ffffff"
            },
            "alphaHead": {
              "type": "number",
              "default": 255
            },
            "alphaTail": {
              "type": "number",
              "default": 0
            },
            "colorStops": {
              "type": "array",
              "default": [
                [
                  0,
                  "#ffffff"
                ],
                [
                  1,
                  "#ffffff"
                ]
              ]
            },
            "alphaStops": {
              "type": "array",
              "default": [
                [
                  0,
                  255
                ],
                [
                  1,
                  0
                ]
              ]
            },
            "lifeColorStops": {
              "type": "array",
              "default": [
                [
                  0,
                  "#ffffff"
                ],
                [
                  1,
                  "#ffffff"
                ]
              ]
            },
            "lifeAlphaStops": {
              "type": "array",
              "default": [
                [
                  0,
                  255
                ],
                [
                  1,
                  255
                ]
              ]
            },
            "intensity": {
              "type": "number",
              "default": 1
            },
            "inheritColor": {
              "type": "boolean",
              "default": false
            },
            "fadeTail": {
              "type": "boolean",
              "default": false
            },
            "tailLen": {
              "type": "number",
              "default": 0.25
            },
            "edgeSoftness": {
              "type": "number",
              "default": 0.6
            },
            "coreColor": {
              "type": "string",
              "default": ""
            },
            "coreWidth": {
              "type": "number",
              "default": 0.35
            },
            "edgeColor": {
              "type": "string",
              "default": "#ffffff"
            },
            "glowWidth": {
              "type": "number",
              "default": 0
            },
            "glowAlpha": {
              "type": "number",
              "default": 0
            },
            "flickerAmt": {
              "type": "number",
              "default": 0
            },
            "flickerHz": {
              "type": "number",
              "default": 8
            },
            "texture": {
              "type": "string",
              "default": ""
            },
            "blend": {
              "type": "string",
              "default": "inherit"
            },
            "uvMode": {
              "type": "string",
              "default": "stretch"
            },
            "tileLength": {
              "type": "number",
              "default": 64
            },
            "tileX": {
              "type": "number",
              "default": 1
            },
            "tileY": {
              "type": "number",
              "default": 1
            },
            "offX": {
              "type": "number",
              "default": 0
            },
            "offY": {
              "type": "number",
              "default": 0
            },
            "scrollU": {
              "type": "number",
              "default": 0
            },
            "scrollV": {
              "type": "number",
              "default": 0
            },
            "flipCols": {
              "type": "number",
              "default": 0
            },
            "flipRows": {
              "type": "number",
              "default": 0
            },
            "flipFPS": {
              "type": "number",
              "default": 0
            },
            "trailMode": {
              "type": "string",
              "default": "per-particle"
            },
            "ratio": {
              "type": "number",
              "default": 1
            },
            "sizeAffectsWidth": {
              "type": "boolean",
              "default": false
            },
            "sizeAffectsLifetime": {
              "type": "boolean",
              "default": false
            },
            "dieWithParticles": {
              "type": "boolean",
              "default": true
            },
            "splitRibbons": {
              "type": "boolean",
              "default": false
            },
            "attachRibbons": {
              "type": "boolean",
              "default": false
            },
            "genLighting": {
              "type": "boolean",
              "default": false
            },
            "castShadow": {
              "type": "boolean",
              "default": false
            },
            "receiveShadow": {
              "type": "boolean",
              "default": false
            },
            "sortLayer": {
              "type": "string",
              "default": ""
            },
            "sortOrder": {
              "type": "number",
              "default": 0
            },
            "softFade": {
              "type": "number",
              "default": 0
            },
            "gravity": {
              "type": "number",
              "default": 0
            },
            "drag": {
              "type": "number",
              "default": 0
            },
            "noise": {
              "type": "number",
              "default": 0
            }
          }
        },
        "material": {
          "type": "object",
          "properties": {
            "texture": {
              "type": "string",
              "default": ""
            },
            "flipbook": {
              "type": "object",
              "properties": {
                "enabled": {
                  "type": "boolean",
                  "default": false
                },
                "columns": {
                  "type": "number",
                  "default": 1
                },
                "rows": {
                  "type": "number",
                  "default": 1
                },
                "frames": {
                  "type": "number",
                  "default": 1
                },
                "startFrame": {
                  "type": "number",
                  "default": 0
                },
                "fps": {
                  "type": "number",
                  "default": 10
                },
                "mode": {
                  "type": "string",
                  "default": "overLifetime"
                },
                "loop": {
                  "type": "boolean",
                  "default": true
                },
                "blend": {
                  "type": "boolean",
                  "default": false
                },
                "randomStart": {
                  "type": "boolean",
                  "default": false
                },
                "pingPong": {
                  "type": "boolean",
                  "default": false
                }
              }
            },
            "uvScroll": {
              "type": "object",
              "properties": {
                "enabled": {
                  "type": "boolean",
                  "default": false
                },
                "speedU": {
                  "type": "number",
                  "default": 0
                },
                "speedV": {
                  "type": "number",
                  "default": 0
                },
                "tile": {
                  "type": "boolean",
                  "default": false
                },
                "randomOffset": {
                  "type": "boolean",
                  "default": false
                },
                "overLifetime": {
                  "type": "boolean",
                  "default": false
                }
              }
            },
            "softParticles": {
              "type": "object",
              "properties": {
                "enabled": {
                  "type": "boolean",
                  "default": false
                },
                "softness": {
                  "type": "number",
                  "default": 1
                },
                "intensity": {
                  "type": "number",
                  "default": 1
                }
              }
            }
          }
        }
      }
    },
    "states": {
      "type": "array",
      "items": {
        "type": "object",
        "required": [
          "duration",
          "shape",
          "easing"
        ],
        "properties": {
          "role": {},
          "duration": {
            "type": "number",
            "default": 0.5
          },
          "shape": {
            "type": "string"
          },
          "easing": {
            "enum": [
              "linear",
              "ease-in",
              "ease-out",
              "ease-in-out"
            ],
            "default": "linear"
          },
          "appearance": {
            "type": "object",
            "properties": {
              "size": {
                "default": 8
              },
              "sizeMax": {},
              "color": {
                "default": "#ffffff"
              },
              "opacity": {
                "default": 255
              }
            }
          },
          "movement": {
            "type": "object",
            "properties": {
              "minSpeed": {
                "default": 0
              },
              "maxSpeed": {}
            }
          },
          "customShapeRefs": {},
          "modelRefs": {}
        },
        "if": {
          "type": "object",
          "required": [
            "shape"
          ],
          "properties": {
            "shape": {
              "enum": [
                "custom"
              ]
            }
          }
        },
        "then": {
          "description": "a custom shape needs a name in customShapeRefs or modelRefs",
          "anyOf": [
            {
              "type": "object",
              "required": [
                "customShapeRefs"
              ],
              "properties": {
                "customShapeRefs": {
                  "type": "array",
                  "minItems": 1
                }
              }
            },
            {
              "type": "object",
              "required": [
                "modelRefs"
              ],
              "properties": {
                "modelRefs": {
                  "type": "array",
                  "minItems": 1
                }
              }
            }
          ]
        }
      },
      "minItems": 2,
      "allOf": [
        {
          "description": "one state must have the role \"birth\"",
          "contains": {
            "type": "object",
            "required": [
              "role"
            ],
            "properties": {
              "role": {
                "enum": [
                  "birth"
                ]
              }
            }
          }
        },
        {
          "description": "one state must have the role \"death\"",
          "contains": {
            "type": "object",
            "required": [
              "role"
            ],
            "properties": {
              "role": {
                "enum": [
                  "death"
                ]
              }
            }
          }
        }
      ]
    },
    "models": {
      "type": "object"
    }
  }
}
)json";

}  // namespace nebula::contracts
