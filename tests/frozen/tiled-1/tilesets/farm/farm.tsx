<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="farm" tilewidth="16" tileheight="16" spacing="1" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" trans="ff00ff" width="69" height="35"/>
 <tile id="0" type="ground">
  <properties>
   <property name="weight" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="1" type="wall"/>
 <tile id="2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="name" value="berry_bush"/>
   <property name="small" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="1" y="1" width="14" height="14"/>
  </objectgroup>
 </tile>
</tileset>
